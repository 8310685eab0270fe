def log = new File(basedir, 'build.log').text
assert log.count('Tests are skipped') == 2
assert log.contains('1 test: 1 passed') && log.contains('2 tests: 1 passed, 1 failed')
assert log.contains('There are test failures') && log.contains('differs in result')
assert !log.contains('\tat ')
assert new File(basedir, 'target/etl-test-reports/TEST-etl.xml').text.contains('tests="2" failures="1" errors="0"')
assert !new File(basedir, 'result.csv').exists()
