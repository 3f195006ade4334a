-- For Neovim 0.11 or later. Put this in init.lua.
vim.lsp.config('assay', {
  cmd = { 'assay', 'lsp' },
  root_markers = { '.git', 'assay.json' },
  filetypes = {
    'c', 'cpp', 'cs', 'go', 'java', 'javascript', 'javascriptreact', 'kotlin', 'php', 'python', 'ruby', 'rust',
    'sh', 'typescript', 'typescriptreact',
  },
})
vim.lsp.enable('assay')
