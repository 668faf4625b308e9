int verbose;
