cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14)
add_library(demo find.cpp)
