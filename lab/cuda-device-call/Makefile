twice.o: twice.cu
	nvcc -c $< -o $@
