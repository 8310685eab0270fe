<test xmlns="urn:tributary:package:1" package="people-and-phones">
  <given source="people">
    person_id, name
    1,         Sample A
    3,         Sample C
  </given>
  <given source="phones">
    person_id, phone
    2,         202-555-0102
    1,         202-555-0101
  </given>

  <expect at="stacked">
    person_id, name,     phone
    1,         Sample A, NULL
    3,         Sample C, NULL
    2,         NULL,     202-555-0102
    1,         NULL,     202-555-0101
  </expect>
  <expect at="interleaved">
    person_id, name,     phone
    1,         Sample A, NULL
    1,         NULL,     202-555-0101
    2,         NULL,     202-555-0102
    3,         Sample C, NULL
  </expect>
  <expect at="paired">
    person_id, name,     phone
    1,         Sample A, 202-555-0101
  </expect>
</test>
