main: main.cpp
