app: main.cpp
	$(CXX) $(CXXFLAGS) $< -L. -lgreet -o $@
