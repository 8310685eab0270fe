def text = { path -> new File(basedir, "target/$path").getText('UTF-8') }

assert new File(basedir, 'target').list().sort() as List == ['drawn', 'etl-report', 'failed', 'out.csv']
assert text('drawn/run.json').contains('"status" : "not-run"')
assert text('drawn/index.html').contains('<svg class="diagram"') && text('drawn/index.html').contains('numbers.<b>n</b>')
assert text('etl-report/run.json').contains('"status" : "done"') && text('etl-report/run.json').contains('"rows" : 2')
assert text('failed/index.html').contains('box source failed') && text('failed/index.html').contains('&quot;seven&quot;')
