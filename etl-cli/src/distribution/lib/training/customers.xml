<customers>
  <customer id="1" city="Leeds"/>
  <customer id="2" city="Porto"/>
</customers>
