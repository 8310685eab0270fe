assert new File(basedir, 'target/etl/staff-out.csv').readLines() == [
    'Emp No,Name,Dept No,Phone,Hired,departments_Name,Budget',
    '0007,Grace,10,+4420794602,2021-11-15,Sales,80000.50',
    '0042,Ada,20,+4420794601,2019-03-01,Research,125000.00',
    '0013,Linus,30,,2024-01-08,,']
assert new File(basedir, 'build.log').text.contains('is already there')
assert new File(basedir, 'src/etl/staff.xml').text.contains('<merge-join')
