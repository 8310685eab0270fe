def messages = context.mail.receivedMessages
context.mail.stop()
context.crm.stop(0)

def out = new File(basedir, 'target/etl')
def expected = new File(basedir, 'expected')
assert expected.list().length > 0
expected.eachFile { file ->
    assert new File(out, file.name).getText('UTF-8') == file.getText('UTF-8')
}
assert new File(basedir, 'target/etl-test-reports/TEST-etl.xml').text.contains('failures="0" errors="0"')

def names = { folder -> new File(out, "nightly/$folder").list().toList().sort() }
assert names('drop') == []
assert names('archive') == ['orders-1.csv', 'orders-3.csv']
assert names('failed') == ['orders-2.csv']

assert messages*.subject ==
        ['Nightly load: 2 loaded, 1 set aside', 'The price list is ready', 'The price list failed in price-list']
def (nightly, ready, failed) = messages.toList()
assert nightly.content =~ /Set aside orders-2.csv.*"twelve"/
def attachment = ready.content.getBodyPart(1)
assert attachment.fileName == 'price-list.csv'
assert attachment.inputStream.bytes == new File(expected, 'price-list.csv').bytes
assert failed.content.contains('A product has no price')

def log = new File(basedir, 'build.log').getText('UTF-8')
assert log.count('The price list was not mailed') == 1
assert log.count('This report was not mailed') == 1
assert log.contains('crm-contacts was not run')
return true
