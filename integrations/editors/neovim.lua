-- For Neovim 0.11 or later. Put this in init.lua.
vim.lsp.config('assay', {
  cmd = { 'assay', 'lsp' },
  root_markers = { '.git', 'assay.json' },
  filetypes = {
    'arduino', 'astro', 'c', 'cpp', 'cs', 'cuda', 'dart', 'go', 'java', 'javascript', 'javascriptreact',
    'kotlin', 'php', 'python', 'ruby', 'rust', 'scala', 'sh', 'svelte', 'swift', 'typescript',
    'typescriptreact', 'vue',
  },
})
vim.lsp.enable('assay')
