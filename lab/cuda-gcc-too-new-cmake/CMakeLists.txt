cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES CXX CUDA)
add_library(demo OBJECT scale.cu)
