tile.o: tile.cu
	nvcc -c $< -o $@
