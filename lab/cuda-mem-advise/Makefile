advise.o: advise.cu
	nvcc -c $< -o $@
