pair.o: pair.cu
	nvcc -std=c++14 -c $< -o $@
