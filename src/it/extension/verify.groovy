def loads = new File(basedir, 'loads')
assert new File(basedir, 'build.log').text.contains('class com.example.SplitTags, which is compiled later')
assert new File(loads, 'target/tags.csv').text == new File(loads, 'expected.csv').text
assert new File(loads, 'target/untagged.csv').text.contains('2,,refused,,it has no tags')
assert new File(loads, 'target/checked.csv').readLines()*.split(',')*.last() == ['CHECK', '5', '3', '1']
assert new File(basedir, 'build.log').text.contains('"TAGS" LONGVARCHAR')
return true
