def parts = new File(basedir, 'target/sorted').listFiles().sort()
assert parts.size() > 1
assert parts*.text.join() == '1,a\n2,b\n3,c\n4,"two\nlines"\n5,e\n6,f\n7,g\n8,h\n'
assert new File(basedir, 'target/sorted.xlsx').exists()
assert new File(basedir, 'target/etl-report/index.html').exists()

def log = new File(basedir, 'build.log').text
assert log.contains('excel-destination: it cannot be spread')
assert !log.contains('Exception') && !log.contains('SparkContext')
