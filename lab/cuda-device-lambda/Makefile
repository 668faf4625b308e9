apply.o: apply.cu
	nvcc -c $< -o $@
