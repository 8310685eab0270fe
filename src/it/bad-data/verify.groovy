def log = new File(basedir, 'build.log').text
assert log.contains('numbers.csv:[3,1] column "n": "two" is not an int32')
assert !log.contains('\tat ')
assert new File(basedir, 'result.csv').text == 'from the run before\n'
