/** The routes of Spring's annotated controllers. */
import type { Framework } from "../routes.ts";

const spring: Framework = {
  name: "Spring",
  words: "Mapping",
  // The interface of a Feign client has the same annotations, but sends requests.
  sign: /^(?![^]*@FeignClient\b)[^]*@(?:Get|Post|Put|Patch|Delete|Request)Mapping\b/,
  rules: [
    {
      names: "GetMapping PostMapping PutMapping PatchMapping DeleteMapping RequestMapping",
      decorates: true,
      path: "value path 0",
      methods: "method",
    },
    { names: "RequestMapping", role: "group", decorates: true, path: "value path 0" },
  ],
};

export const frameworks = [spring];
