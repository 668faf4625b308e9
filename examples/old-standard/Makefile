# This build fails on purpose: the program needs C++17.
where: where.cpp
	$(CXX) -std=c++14 -o $@ $<
