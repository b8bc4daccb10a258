/** The labels of the commonest references to an object. Questions choose references by them. */
export const Label = {
  POSTS: "posts to",
  WRITES: "writes movements",
  CREATES: "creates records",
  READS: "reads in a query",
  ATTRIBUTE_TYPE: "type of an attribute",
  DEFINED_TYPE: "in a defined type",
  SUBSCRIPTION: "source of a subscription",
  RIGHT: "right of a role",
  SUBSYSTEM: "subsystem",
  BASED_ON: "based on",
} as const;

/** The target of the link by which a role grants its rights to every object that it does not list. */
export const EVERY_OBJECT = "*";
