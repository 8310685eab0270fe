for (const flow of document.querySelectorAll('.flow')) {
  const all = selector => flow.querySelectorAll(selector);
  const targetOf = box => box.getAttribute('href').slice(1);

  // Lights the columns that feed this one, and the components and paths that carry them.
  const trace = column => {
    const columns = new Set(column ? [column] : []);
    const components = new Set();
    const paths = new Set();
    for (const line of columns) {
      const here = line.closest('article').id;
      components.add(here);
      for (const id of line.dataset.from.split(' ').filter(Boolean)) {
        const parent = document.getElementById(id);
        columns.add(parent);
        paths.add(parent.closest('article').id + ' ' + here);
      }
    }
    flow.classList.toggle('tracing', columns.size > 0);
    all('.columns tr').forEach(line => line.classList.toggle('lit', columns.has(line)));
    all('.box').forEach(box => box.classList.toggle('lit', components.has(targetOf(box))));
    all('.arrow').forEach(arrow => arrow.classList.toggle('lit', paths.has(arrow.dataset.ends)));
  };

  const choose = id => {
    all('article').forEach(card => card.hidden = card.id !== id);
    all('.box').forEach(box => box.classList.toggle('chosen', targetOf(box) === id));
  };

  flow.addEventListener('click', event => {
    const box = event.target.closest('.box');
    const line = event.target.closest('.columns tr');
    if (box) {
      event.preventDefault();
      choose(targetOf(box));
    }
    if (line || (event.target.closest('.canvas') && !box?.classList.contains('lit'))) {
      trace(line?.classList.contains('lit') ? null : line);
    }
  });
  flow.addEventListener('keydown', event => event.key === 'Enter' && event.target.matches('tr') && event.target.click());
  choose(flow.dataset.first);
}
document.body.classList.add('live');
