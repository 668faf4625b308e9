project('demo', 'c')
executable('app', 'main.c')
