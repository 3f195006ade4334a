// The server's replies, as far as its page reads them. app/http/openapi.json has all.

interface Hit {
  path: string;
  line: number;
  name: string;
  qualified_name: string;
  kind: 'function' | 'class';
  language: string;
  snippet: string;
  content: string;
  cyclomatic?: number;
  cognitive?: number;
  nesting?: number;
  parameters?: number;
  code_lines?: number;
}

interface HitSource extends Hit {
  source: string;
  source_line: number;
  call: string | null;
  call_note: string | null;
  changed: boolean;
}

interface RunResult {
  status: string;
  message: string | null;
  stdout: string;
  stderr: string;
  compile_output: string;
  wall_seconds: number;
  value?: string | null;
  restarted?: boolean;
  interrupted?: boolean;
}

declare function SwaggerUIBundle(options: object): {preauthorizeApiKey(name: string, key: string): void};
