const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @type {InstanceType<typeof LanguageClient> | undefined} */
let client;

exports.activate = () => {
  const settings = vscode.workspace.getConfiguration('assay');
  const since = settings.get('since');
  const server = {command: settings.get('path'), args: since ? ['lsp', `--since=${since}`] : ['lsp']};
  // Every file, since a secret can be in any.
  client = new LanguageClient('assay', 'assay', server, {documentSelector: [{scheme: 'file'}]});
  return client.start();
};

exports.deactivate = () => client?.stop();
