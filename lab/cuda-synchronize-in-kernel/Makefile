nested.o: nested.cu
	nvcc -rdc=true -c $< -o $@
