subdir('library')
subdir('http')
subdir('cli')
