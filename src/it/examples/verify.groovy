def expected = new File(basedir, 'expected')
assert expected.list().length > 0
expected.eachFile { file ->
    assert new File(basedir, "target/etl/$file.name").getText('UTF-8') == file.getText('UTF-8')
}
assert new File(basedir, 'target/etl-test-reports/TEST-etl.xml').text.contains('failures="0" errors="0"')
return true
