def log = new File(basedir, 'build.log').readLines('UTF-8')
def events = log.findAll { it.startsWith('{') }.collect { new groovy.json.JsonSlurper().parseText(it) }

assert events.first().event == 'run-started'
assert events.findAll { it.event.endsWith('-ended') }.collect { [it.task, it.outcome, it.rowsWritten, it.env] } ==
        [['load', 'done', 2, 'prod'], ['publish', 'failed', 0, 'prod'], [null, 'failed', 2, 'prod'], [null, 'failed', 2, 'prod']]

assert new File(basedir, 'out').list() as List == ['prod.csv']
assert new File(basedir, 'target/published/all.csv').readLines() == ['id', '1', '2']
assert new File(basedir, '.etl/.gitignore').text.trim() == '*'
assert log.any { it.endsWith('1 known file') }
assert log.findResults { (it =~ /^\[INFO] \d{4}-\S+ \S+  (.+?)  /).with { found -> found.find() ? found.group(1) : null } } ==
        ['failed', 'done, resumed', 'done']

assert log.count { it.endsWith('told of malformed') } == 1
assert new File(basedir, 'target/state/_default/.history').isDirectory()
