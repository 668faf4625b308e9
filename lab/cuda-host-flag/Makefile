scale.o: scale.cu
	nvcc -fPIC -c $< -o $@
