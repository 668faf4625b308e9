project('demo', 'c')
executable('app', 'main.c', dependencies: dependency('libsodium'))
