def log = new File(basedir, 'build.log').text
assert log.contains('etl:validate') && log.contains('Checks every package')
assert log.contains('1 package is valid')
assert log.contains('Did you mean -Dfirst?')
assert new File(basedir, 'target').list().sort() as List == ['default-configured-defined.csv', 'etl-report']
