%0 = my.op<=x>
