assert new File(basedir, 'north/target/copy.csv').text == 'n\n51\n'
assert new File(basedir, 'south/target/copy.csv').text == 'n\n52\n'
