project('demo', 'c', default_options: ['werror=true'])
executable('app', 'main.c')
