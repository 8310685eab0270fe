def written = new File(basedir, 'src/etl/shop-to-copy.xml').text
assert written.contains('<replicate') && !written.contains('sesame')
assert new File(basedir, 'copy.mv.db').exists()

def log = new File(basedir, 'build.log').text
assert log.contains('Found 1 table')
assert log.contains('No lineage is sent: OPENLINEAGE_URL is not the address of a web service')
assert !log.contains('sesame')
return true
