def log = new File(basedir, 'build.log').text
assert new File(basedir, 'target/items.csv').text == 'id,name\n1,Bell\n2,Chain\n'
assert log.contains('connected to jdbc:sqlite:') && log.contains('connected to jdbc:h2:')
assert log.contains('the password of server "warehouse" in settings.xml cannot be decrypted')
assert !log.contains('open-sesame')
