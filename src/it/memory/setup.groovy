// A file where the first run needs a folder.
new File(basedir, 'target').mkdirs()
new File(basedir, 'target/published').text = ''
true
