// Runs inside the sandbox, as a session's interpreter. runner/session.c has the protocol.
const {writeSync} = require('node:fs');
const {Socket} = require('node:net');
const {inspect, types} = require('node:util');
const vm = require('node:vm');

const [CHANNEL_IN, CHANNEL_OUT] = [3, 4];
const LONGEST_VALUE = 65536;
// The code may replace any global.
const {Buffer, Error, Promise, process, setImmediate} = globalThis;

let calls = 0;
let usedSeconds = 0;
/** Ends the wait for a promise. */
let giveUp = () => {};
let inspector;

/** Only the inspector lets a script have `await` at its top, and declare a `const` again. */
function evaluateAsRepl(expression) {
  if (!inspector) (inspector = new (require('node:inspector').Session)()).connect();
  const post = (method, parameters) =>
    new Promise((resolve, reject) =>
      inspector.post(method, parameters, (error, answer) => (error ? reject(error) : resolve(answer))),
    );
  return post('Runtime.evaluate', {expression, replMode: true, objectGroup: 'call'}).then(async (answer) => {
    const {objectId, value, unserializableValue} = answer.result;
    const {result: global} = await post('Runtime.evaluate', {expression: 'this', objectGroup: 'call'});
    await post('Runtime.callFunctionOn', {
      objectId: global.objectId,
      functionDeclaration: 'function (value) { this[Symbol.for("assay")] = value; }',
      arguments: [{objectId, value, unserializableValue}],
    });
    await post('Runtime.releaseObjectGroup', {objectGroup: 'call'});
    if (answer.exceptionDetails) throw globalThis[Symbol.for('assay')];
    return globalThis[Symbol.for('assay')];
  });
}

function evaluate(code) {
  let script;
  try {
    script = new vm.Script(code, {
      filename: `<call ${++calls}>`,
      importModuleDynamically: vm.constants?.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    });
  } catch (error) {
    if (/\bawait\b/.test(code)) return evaluateAsRepl(code);
    throw error;
  }
  // The inspector has no loader for import().
  if (/\b(const|let|class)\b/.test(code) && !/\bimport\s*\(/.test(code)) {
    globalThis[Symbol.for('assay')] = () => evaluateAsRepl(`${code}\n//# sourceURL=<call\u00a0${calls}>`);
    script = new vm.Script('this[Symbol.for("assay")]()', {filename: __filename});
  }
  return script.runInThisContext({breakOnSigint: true, displayErrors: false});
}

function report(error) {
  const isOwn = (line) => /^\s+at .*(node:|\/snippet\.cjs)/.test(line);
  const lines = (types.isNativeError(error) ? inspect(error) : `Uncaught ${inspect(error)}`).split('\n');
  process.stderr.write(`${lines.filter((line) => !isOwn(line)).join('\n')}\n`);
}

function reply(status, value) {
  const usage = process.resourceUsage();
  const seconds = (usage.userCPUTime + usage.systemCPUTime) / 1e6;
  const text = value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value;
  const head = `${status} ${seconds - usedSeconds} ${usage.maxRSS * 1024} ${Buffer.byteLength(text)}\n`;
  const bytes = Buffer.from(head + text);
  usedSeconds = seconds;
  for (let at = 0; at < bytes.length;) at += writeSync(CHANNEL_OUT, bytes, at);
}

async function call(code) {
  let [status, text] = [0, ''];
  try {
    let value = evaluate(code);
    if (types.isPromise(value))
      value = await new Promise((resolve, reject) => {
        giveUp = reject;
        value.then(resolve, reject);
      });
    text = value === undefined ? '' : inspect(value);
  } catch (error) {
    status = 1;
    report(error);
  }
  // After what the code has queued for at once.
  setImmediate(reply, status, text);
}

let chunks = [];
let [received, wanted] = [0, 0];
new Socket({fd: CHANNEL_IN, readable: true, writable: false}).on('data', (chunk) => {
  chunks.push(chunk);
  received += chunk.length;
  if (received < wanted) return;
  const request = Buffer.concat(chunks);
  const start = request.indexOf('\n') + 1;
  wanted = start ? start + +request.toString('latin1', 0, start) : received + 1;
  if (received < wanted) return;
  [chunks, received, wanted] = [[], 0, 0];
  call(request.toString('utf8', start));
});

// A reply must not overtake what was printed.
for (const stream of [process.stdout, process.stderr]) {
  stream._handle?.setBlocking?.(true);
  stream.on('error', () => {});
}
process.on('SIGINT', () => giveUp(new Error('interrupted')));
process.on('uncaughtException', report);
process.removeAllListeners('warning');
const [project] = process.argv.splice(2);
globalThis.require = project ? require('node:module').createRequire(`${project}/`) : require;
reply(0, '');
