assert new File(basedir, 'build.log').text.contains('1 package written: 1 converted')
assert new File(basedir, 'target/export.txt').text == '".20"\r\n".00"\r\n"12.00"\r\n'
