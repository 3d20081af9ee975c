-- A pandoc filter: lists lose their numbers, and notes follow the text without marks.
local notes = pandoc.List()

function OrderedList(list)
  return pandoc.BulletList(list.content)
end

function Note(note)
  notes:extend(note.content)
  return {}
end

function Pandoc(document)
  document.blocks:extend(notes)
  return document
end
