/** The kinds of word in C and C++. */

const words = (list: string): Set<string> => new Set(list.split(" "));
export const SPECIFIERS = words(
  "static extern inline const volatile constexpr consteval constinit virtual explicit friend typedef mutable " +
    "register thread_local typename struct class union enum restrict noexcept override final",
);
export const RECORDS = words("struct class union enum");
export const SIZES = words("unsigned signed long short");
export const BUILT_IN = words("int char double unsigned signed long short");
export const STARTERS = words(
  "template namespace using public private protected static_assert typedef extern static inline ~ }",
);
export const NOT_TYPES = words(
  "return else do case goto sizeof new delete throw co_return co_await operator using namespace",
);
export const WORD = /^[A-Za-z_$\x80-\uffff][^"]*$/;
export const MACRO = /^(?:_*[A-Z][A-Z0-9_]+$|_{2,}[a-z]|_[A-Z][a-z]\w*_$)/;

export function namesType(text: string): boolean {
  return BUILT_IN.has(text) || text === "void" || text === "bool" || text === "struct";
}
