CXXFLAGS = -fcolor-diagnostics
main: main.cpp
