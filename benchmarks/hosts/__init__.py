"""Real servers and a real browser, for the benchmarks and the tests alike."""
