def out = new File(basedir, 'target/out')
assert out.list() as Set == ['all.csv', 'north.csv', 'south.csv', 'east.csv'] as Set
assert ['north', 'south', 'east'].collect { new File(out, "${it}.csv").text } == ['40,60\n', '40,140\n', '0,0\n']

def lines = new File(out, 'all.csv').readLines()
def passes = (1..20).collectMany { [["1,north,$it", "2,north,$it"], ["3,south,$it", "4,south,$it"]] }
assert lines.head() == 'n,region,pass'
assert lines.tail().collate(2)*.join(' ').sort() == passes*.join(' ').sort()

assert new File(basedir, 'target/archive').listFiles().countBy { it.text }.values() as List == [20, 20, 20]

def log = new File(basedir, 'build.log').text
assert log.contains('numbers.csv:[3,1] column "n": "six" is not an int32')
assert log =~ /north[ .]+SUCCESS/ && log =~ /south[ .]+SUCCESS/ && log =~ /east[ .]+FAILURE/
assert !log.contains('\tat ') && !log.contains('thread-safe')
