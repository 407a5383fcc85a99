"""What is known of sizes while compiling, and the checks for what is not."""
