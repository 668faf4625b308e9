int size = "text";
