project('demo', 'cpp')
executable('app', 'main.cpp', 'other.cpp')
