int next(void);
int run(void) { return next(); }
