"""Counts what a Designer dump of 1C:Enterprise declares, with Python's own XML parser. `metadata.ts` runs it."""
import json
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

counts = Counter()
for path in Path(sys.argv[1]).rglob("*.xml"):
    root = ElementTree.parse(path).getroot()
    if root.tag.endswith("}MetaDataObject"):
        kind = root[0].tag.split("}")[1]
        counts["objects"] += kind not in ("Configuration", "Form", "Template")
        counts["subscriptions"] += kind == "EventSubscription"
        counts["attributes"] += len(root.findall(".//{*}ChildObjects/{*}Attribute"))
    elif root.tag.endswith("logform}Form"):
        bound = root.findall(".//{*}Events/{*}Event") + root.findall(".//{*}Command/{*}Action")
        counts["form bindings"] += sum(1 for element in bound if element.text)
print(json.dumps(counts))
