cmake_minimum_required(VERSION 3.18)
project(demo LANGUAGES CUDA)
add_library(demo OBJECT fill.cu)
