// Starts `trogc lsp` for source files and scripts.
const { workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @param {import('vscode').ExtensionContext} context */
exports.activate = async (context) => {
    const command = workspace.getConfiguration('troglodyte').get('trogc', 'trogc');
    const documentSelector = ['troglodyte', 'lua'].map((language) => ({ scheme: 'file', language }));
    const client = new LanguageClient('troglodyte', 'Troglodyte', { command, args: ['lsp'] }, { documentSelector });
    context.subscriptions.push(client);
    await client.start();
};
