#!/bin/sh
set -e
cmake -B build
make -C build -j4 core demo_ops
