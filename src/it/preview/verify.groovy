def log = new File(basedir, 'build.log').text
assert log.contains('product: the first 2 rows, not sorted')
assert log.contains('    2     222') && !log.contains('    3     333')
assert !new File(basedir, 'result.csv').exists()
