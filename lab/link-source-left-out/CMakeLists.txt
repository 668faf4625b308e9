cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES CXX)
add_executable(app main.cpp)
