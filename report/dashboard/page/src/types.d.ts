// The data of `assay dashboard --format json`, as far as the page reads it, and what the page adds to it.

type Severity = 'error' | 'warning' | 'note';
type Summary = Record<string, number>;

interface FunctionData {
  qualified_name: string;
  line: number;
  start_line: number;
  end_line: number;
  cyclomatic: number;
  cognitive: number;
  nesting: number;
  parameters: number;
  code_lines: number;
  coverage_percent?: number | null;
  crap?: number;
}

interface FileData {
  path: string;
  language: string;
  test: boolean;
  owners?: string[];
  lines: {total: number; code: number};
  duplicated_lines: number;
  fan_in: number;
  fan_out: number;
  coverage?: {percent: number; covered: number; uncovered: number};
  functions: FunctionData[];
}

/** What the dashboard knows of a file beyond the JSON report. */
interface FileDetails {
  path: string;
  debt_minutes: number;
  recent_commits: number;
  touched: boolean;
  added_lines: number;
}

interface Finding {
  rule: string;
  category: 'bug' | 'security' | 'maintainability';
  fingerprint: string;
  owners: string[];
  advice?: string | null;
  severity: Severity;
  state: 'new' | 'worse' | 'old' | 'suppressed';
  message: string;
  path: string;
  line: number;
  end_line: number;
  function: string | null;
  value: number | null;
  limit: number | null;
  previous?: number;
  latest?: number;
  clone?: number;
  related?: {path: string; line: number; message: string}[];
  /** The page adds these: all the files that it concerns, and the id of its clone. */
  paths: string[];
  cloneId?: string;
}

interface Place {
  path: string;
  line: number;
  end_line: number;
}

interface Clone {
  kind: 'exact' | 'renamed' | 'similar';
  tokens: number;
  similarity: number;
  places: Place[];
  /** The page adds these. */
  id: string;
  comparisons: Comparison[];
}

/** Two places of a clone, with one mark for each row: = same, ~ renamed, ! changed, < left, > right. */
interface Comparison {
  clone: number;
  left: number;
  right: number;
  rows: string;
}

interface Gate {
  metric: string;
  scope: 'project' | 'change';
  status: 'passed' | 'failed' | 'skipped';
  value: number | null;
  max?: number;
  min?: number;
  paths?: string[];
  remark?: string;
}

interface FolderData {
  path: string;
  summary: Summary;
}

interface OwnerData {
  name: string;
  summary: Summary;
}

interface Couple {
  paths: string[];
  commits: number;
  share: number;
  imported: boolean;
}

interface Import {
  from: string;
  to: string;
  line: number;
  type_only: boolean;
  deferred: boolean;
  in_cycle: boolean;
  breaks_layers: boolean;
}

interface HistoryPoint {
  /** Empty for the files on disk. */
  commit: string;
  age: number;
  author: string;
  subject: string;
  date: string;
  summary: Summary;
  folders: FolderData[];
  owners: OwnerData[];
}

interface Span {
  date: string;
  start: Summary;
  end: Summary;
}

interface Fix {
  action: string;
  rule: string;
  reason: string;
  advice: string | null;
  minutes: number;
  path: string;
  line: number;
}

interface Hotspot {
  path: string;
  complexity: number;
  commits: number;
  authors: number;
  heat: number;
}

interface ReportData {
  tool: {version: string};
  project: string;
  scope: string[];
  passed: boolean;
  summary: Summary;
  change?: {summary: Summary};
  change_name?: string;
  gates: Gate[];
  notices?: string[];
  findings: Finding[];
  resolved: Finding[];
  clones: Clone[];
  folders: FolderData[];
  owners: OwnerData[];
  files: FileData[];
  deleted: {path: string; code_lines: number}[];
  cycles: {finding: number; paths: string[]}[];
  coupled: Couple[];
  skipped: {path: string; reason: string}[];
  unreviewed: {path: string; reason: string; lines: number}[];
  file_details: FileDetails[];
  imports: Import[];
  comparisons: Comparison[];
  rules: {id: string; what: string; why: string; part: string | null}[];
  score_parts: {metric: string; label: string; weight: number}[];
  history?: {points: HistoryPoint[]; commits: number; note: string | null};
  hotspots: Hotspot[];
  fix_first: Fix[];
  quick_wins: Fix[];
  /** For each file, the block of the page that holds its source. */
  blocks: number[];
}

/** Both ends are inclusive. */
type LineRange = [first: number, last: number];
type Point = [line: number, cyclomatic: number, cognitive: number, construct: string];

interface Source {
  path: string;
  /** Why there is no text. */
  absence: string | null;
  text: string;
  points: Point[];
  withheld: LineRange[];
  former?: {path: string; text: string | null; withheld: LineRange[]};
  edited: LineRange[];
  covered: LineRange[];
  uncovered: LineRange[];
}

interface SourceFile extends FileData, FileDetails {
  findings: Finding[];
  max_cognitive: number;
  heat: number;
  block: number | undefined;
}

interface Project extends ReportData {
  /** Whose part of the report this is, if it was narrowed. */
  owner?: string;
  files: SourceFile[];
  fileAt: Map<string, SourceFile>;
  summaryAt: Map<string, Summary>;
  points: HistoryPoint[];
  hasCoverage: boolean;
  /** Whether a base or a baseline tells old findings from new ones. */
  hasStates: boolean;
}

type Content = Node | string | false | null | undefined | Content[];
type Settings = Record<string, string | number | null>;

interface Column<Row> {
  key: string;
  label: string;
  /** What it is sorted by. Numbers start with the largest, and NaN is always last. */
  value: (row: Row) => string | number;
  cell?: (row: Row) => Content;
  /** CSS classes: `number`, a width, and `extra` for a column that a phone shows only on request. */
  style?: string;
}

interface Filter<Row> {
  key: string;
  label: string;
  value: (row: Row) => string | string[];
  /** What the empty choice is called and keeps, if not everything. */
  usual?: {label: string; keeps: (row: Row) => boolean};
}

interface Measure {
  key: string;
  label: string;
  show: (value: number) => string;
  /** 1 if more is better, -1 if less is, else 0. */
  sense: number;
}

/** A piece of a line of code, and its CSS class. */
type Token = [text: string, style: string];

declare const Diff: typeof import('diff');
declare const d3: typeof import('d3-hierarchy');
