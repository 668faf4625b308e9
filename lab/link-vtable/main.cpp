struct Shape {
  virtual int area() const;
};
int main() { Shape shape; }
